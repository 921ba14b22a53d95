<a>
  <ints> 1	-2
 03 </ints>
  <ints></ints>
  <pair>1 2</pair>
  <limits>1 all 2024-01-01</limits>
</a>

<a>
  <ints>1 x 3</ints>
</a>

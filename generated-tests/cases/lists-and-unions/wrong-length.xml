<a>
  <pair>1</pair>
  <pair>1 2 3</pair>
</a>

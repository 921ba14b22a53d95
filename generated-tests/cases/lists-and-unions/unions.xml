<a>
  <limit>007</limit>
  <limit> none </limit>
  <limit>2024-01-01</limit>
  <words>all</words>
  <words>+</words>
  <oneOrMany>1</oneOrMany>
  <oneOrMany>2</oneOrMany>
  <oneOrMany>1 0</oneOrMany>
  <few>01</few>
  <few>all</few>
</a>

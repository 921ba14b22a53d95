<values>
  <stamp>2024-01-01T00:00:00</stamp>
  <months>P1D</months>
  <days>P1M</days>
  <day>-0001-02-29</day>
  <era>-0001</era>
  <local>12:00:00Z</local>
</values>

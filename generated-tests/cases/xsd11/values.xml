<values xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <stamp>-0001-12-31T24:00:00Z</stamp>
  <months>P1Y2M</months>
  <months>P0Y</months>
  <days>P1DT2H</days>
  <atom>any</atom>
  <atom xsi:type="xs:int">7</atom>
  <real>+INF</real>
  <day>0000-02-29</day>
  <day>-0004-02-29</day>
  <era>0000</era>
  <local/>
  <mate>Bo</mate>
</values>

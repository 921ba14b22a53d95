<sample xmlns="urn:sample" xmlns:s="urn:sample" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" s:mark="0b">
  <shape number="1" xsi:type="Disc"><label>round</label><radius/></shape>
  <shape number="2" after="3" xsi:type="Dot"/>
  <price size="M">-0.75</price>
  <price xsi:nil="true"/>
  <pairs><code>aé1</code><few>1</few></pairs>
  <unordered><word>bbbbbbbbbbbbbbbbbbbbbb</word><day>2030-01-03Z</day></unordered>
  <text>Hi <note> you </note><o:b xmlns:o="urn:other">!</o:b></text>
  <chain><next><next/></next></chain>
</sample>

<sample xmlns="urn:sample" xmlns:s="urn:sample" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" s:mark="0a">
  <shape number="1" xsi:type="Disc"><label>round</label><radius/></shape>
  <shape number="2" after="1" xsi:type="Dot"/>
  <price size="S">-0.25</price>
  <price xsi:nil="true"/>
  <pairs><code>Aé1</code><few>1</few><code>B2</code><few>2</few><few>99</few></pairs>
  <unordered><word>babbbbbbbbbbbbbbbbbbbb</word><day>2030-01-02Z</day></unordered>
  <text>Hi <remark> you </remark><o:b xmlns:o="urn:other">!</o:b></text>
  <chain><next><next/></next></chain>
</sample>

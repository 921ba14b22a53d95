<?xml version="1.0" encoding="UTF-8"?>
<env:Envelope xmlns:env="http://schemas.xmlsoap.org/soap/envelope/"
              xmlns:enc="http://schemas.xmlsoap.org/soap/encoding/"
              xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:g="urn:xscream:graph"
              env:encodingStyle="http://schemas.xmlsoap.org/soap/encoding/">
  <env:Body>
    <g:survey>
      <start href="#lake"/>
    </g:survey>
    <g:Node id="lake">
      <label>lake</label>
      <samples enc:arrayType="xsd:double[3]"><item>1.5</item><item>2</item><item>0.25</item></samples>
      <links enc:arrayType="g:Node[3]">
        <item href="#sea"/>
        <item href="#lake"/>
        <item id="marsh">
          <label href="#unnamed"/>
          <samples enc:arrayType="xsd:double[0]"/>
          <links enc:arrayType="g:Node[1]"><item href="#sea"/></links>
        </item>
      </links>
    </g:Node>
    <g:Node id="sea">
      <label>sea</label>
      <samples enc:arrayType="xsd:double[1]"><item>3.5E1</item></samples>
      <links enc:arrayType="g:Node[2]"><item href="#lake"/><item href="#marsh"/></links>
    </g:Node>
    <enc:string id="unnamed">(no name)</enc:string>
  </env:Body>
</env:Envelope>

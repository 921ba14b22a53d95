<?xml version="1.0" encoding="UTF-8"?>
<invoice xmlns="urn:example:invoice" number="1042" currency="EUR" paid="true">
  <customer>Café Müller &amp; Co</customer>
  <issued>2026-12-25</issued>
  <due>2027-01-24</due>
  <line sku="TEA-017">
    <description>Green tea, 500 g</description>
    <quantity>3</quantity>
    <amount>59.70</amount>
  </line>
  <line sku="SHP-001">
    <description>Shipping</description>
    <quantity>1</quantity>
    <amount>4.90</amount>
  </line>
</invoice>

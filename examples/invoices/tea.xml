<?xml version="1.0" encoding="UTF-8"?>
<Invoice xmlns="urn:example:billing">
  <ID>1042</ID>
  <IssueDate>2026-12-25</IssueDate>
  <TaxTotal>
    <TaxAmount currencyID="EUR">10.73</TaxAmount>
    <TaxSubtotal>
      <TaxableAmount currencyID="EUR">34.50</TaxableAmount>
      <TaxAmount currencyID="EUR">6.55</TaxAmount>
      <TaxCategory><Percent>19</Percent></TaxCategory>
    </TaxSubtotal>
    <TaxSubtotal>
      <TaxableAmount currencyID="EUR">59.70</TaxableAmount>
      <TaxAmount currencyID="EUR">4.18</TaxAmount>
      <TaxCategory><Percent>7</Percent></TaxCategory>
    </TaxSubtotal>
  </TaxTotal>
  <LegalMonetaryTotal>
    <LineExtensionAmount currencyID="EUR">94.20</LineExtensionAmount>
    <PayableAmount currencyID="EUR">104.93</PayableAmount>
  </LegalMonetaryTotal>
  <InvoiceLine>
    <ID>1</ID>
    <LineExtensionAmount currencyID="EUR">34.50</LineExtensionAmount>
    <Item>
      <Description>Teapot</Description>
      <ClassifiedTaxCategory><Percent>19</Percent></ClassifiedTaxCategory>
    </Item>
  </InvoiceLine>
  <InvoiceLine>
    <ID>2</ID>
    <LineExtensionAmount currencyID="EUR">59.70</LineExtensionAmount>
    <Item>
      <Description>Green tea, 500 g</Description>
      <ClassifiedTaxCategory><Percent>7</Percent></ClassifiedTaxCategory>
    </Item>
  </InvoiceLine>
</Invoice>

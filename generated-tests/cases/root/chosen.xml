<order xmlns="urn:r" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><spare id="1"/><part xsi:type="Gear" teeth="9"/></order>

<invoice xmlns="urn:r"><total>1</total></invoice>

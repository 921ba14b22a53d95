<a>
  <hexBinary>00fF</hexBinary>
  <base64Binary>QU JD
RA==</base64Binary>
  <base64Binary></base64Binary>
  <anyURI> http://a/b?c#d </anyURI>
  <normalizedString> a	b </normalizedString>
  <token> a 
 b </token>
  <language>en-GB</language>
  <NCName>é.1</NCName>
</a>

<shop>
  <note>no <b>secret</b> here<!-- c --> at all<x:i xmlns:x="urn:x">!</x:i></note>
  <note/>
  <note>a<b>secret</b> and more</note>
  <note>no <b>secret</b> here<!-- c --> at all<x:i xmlns:x="urn:x">!</x:i></note>
  <note/>
  <note>a<b>secret</b> and more</note>
</shop>

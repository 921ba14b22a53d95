<shop>
  <note>a se<b>cr</b><x:i xmlns:x="urn:x">e<x:j>t</x:j></x:i> &amp; <![CDATA[mo]]>re</note>
  <note>1<b/>2<b/>3<b/>4</note>
</shop>

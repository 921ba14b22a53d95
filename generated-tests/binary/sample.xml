<?xml version="1.0" encoding="UTF-8"?>
<!-- Every frame and every type of value. -->
<?note first?>
<all xmlns="urn:b" xmlns:q="urn:q">
  <values n="7">
    <string>café &amp; 𝄞&#13;</string>
    <base64>AAECA/8=</base64>
    <hex>00FF</hex>
    <list>1 -2 999</list>
    <boolean>true</boolean>
    <byte>-128</byte>
    <short>-32768</short>
    <int>-2147483648</int>
    <long>-9223372036854775808</long>
    <unsignedByte>255</unsignedByte>
    <unsignedShort>65535</unsignedShort>
    <unsignedInt>4294967295</unsignedInt>
    <unsignedLong>18446744073709551615</unsignedLong>
    <float>0.1</float>
    <double>-1.5e-300</double>
    <decimal>-12345678901234.5670</decimal>
    <integer>123456789012345678901234567890</integer>
    <price unit="EUR">9.50</price>
    <date>-0044-03-15</date>
    <gMonthDay>--02-29Z</gMonthDay>
    <time>23:59:59.000000001-14:00</time>
    <dateTime>2026-12-25T01:02:03.5+05:30</dateTime>
    <duration>-P1Y2M3DT4H5M6.7S</duration>
    <QName>q:name</QName>
    <empty unit="m"/>
  </values>
  <values/>
  <d>0.25</d>
  <d>-INF</d>
  <d>NaN</d>
  <small>1</small>
  <small>2</small>
  <p>Some <b xmlns="" q:how="so">bold</b><!--aside--> text</p>
  <last>The loop leaves the last bytes of a buffer to the complete steps, so this is long.</last>
</all>

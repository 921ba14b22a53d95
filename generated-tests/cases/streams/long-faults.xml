<root>
  <words>12 345 67x8 9</words>
  <bytes>QUJD REVG R0g</bytes>
  <numbers>1 22 3.5 4444 x</numbers>
  <digest>0123456789abcde</digest>
  <digest>01234567 89abcdef</digest>
  <digest>0123456789abcdef00</digest>
  <line>thirteen	é..&#10;</line>
</root>

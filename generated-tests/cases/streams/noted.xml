<root xmlns:i="http://www.w3.org/2001/XMLSchema-instance" xmlns:s="http://www.w3.org/2001/XMLSchema">
  <a>1</a><a i:type="s:short">2</a>
  <b i:type="s:byte">3</b><b>4</b><b i:type="s:short">5</b>
</root>

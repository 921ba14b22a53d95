<shop>
  <order>
    <item><code>A1</code><text>about A1</text><amount>0.1</amount></item>
    <item count="2"><code> B22 </code><text>about  B22 </text><amount>0.1</amount></item>
    <item><code>C3</code><text>about C3</text><amount>0</amount><reason>gift</reason></item>
    <total>0.30</total>
  </order>
  <order>
    <item><code>D4</code><text>about D4</text><amount>12345678901234567890.5</amount></item>
    <total>12345678901234567890.50</total>
  </order>
  <order>
    <item><code>A1</code><text>about A1</text><amount>0.1</amount></item>
    <item count="2"><code> B22 </code><text>about  B22 </text><amount>0.1</amount></item>
    <item><code>C3</code><text>about C3</text><amount>0</amount><reason>gift</reason></item>
    <total>0.30</total>
  </order>
</shop>

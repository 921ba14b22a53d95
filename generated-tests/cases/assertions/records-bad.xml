<shop>
  <order>
    <item><code>A1</code><text>about A1</text><amount>0.1</amount></item>
    <item count="2"><code> B22 </code><text>about  B22 </text><amount>0.1</amount></item>
    <item><code>C3</code><text>about C3</text><amount>0</amount><reason>gift</reason></item>
    <total>0.30</total>
  </order>
  <order>
    <item><code>A1</code><text>about A1</text><amount>0.1</amount></item>
    <item><code>B2</code><text>about B2</text><amount>0.2</amount></item>
    <total>0.31</total>
  </order>
  <order>
    <item><code>A1</code><text>about A1</text><amount>0</amount></item>
    <item><code>A1</code><text>about A1</text><amount>1</amount></item>
    <item><code>c</code><text>about c</text><amount>1</amount></item>
    <total>2</total>
  </order>
  <order>
    <item><code>A1</code><text>about A1</text><amount>one</amount></item>
    <total>1</total>
  </order>
  <order>
    <item><code>A1</code><text>about A1</text><amount>0.1</amount></item>
    <item count="2"><code> B22 </code><text>about  B22 </text><amount>0.1</amount></item>
    <item><code>C3</code><text>about C3</text><amount>0</amount><reason>gift</reason></item>
    <total>0.30</total>
  </order>
</shop>

<box old="1" new="2"><size>9</size><part/><spare/><lid>1</lid></box>

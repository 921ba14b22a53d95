<box><size>10</size><part/><spare/><lid>1</lid></box>

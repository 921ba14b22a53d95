<box><size>9</size><part/><lid>1</lid></box>

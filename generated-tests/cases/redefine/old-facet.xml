<box><size>-1</size><part/><spare/><lid>1</lid></box>

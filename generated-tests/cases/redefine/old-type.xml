<box><size>9</size><part/><spare/></box>

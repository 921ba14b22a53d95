<longprefix:root xmlns:longprefix="urn:fast">
<longprefix:box longprefix:mark="m"><longprefix:n>1</longprefix:n></longprefix:box>
<longprefix:box longprefix:mark="n"><longprefix:box></longprefix:box></longprefix:box>
</longprefix:root>

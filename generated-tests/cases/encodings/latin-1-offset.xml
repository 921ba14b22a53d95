<?xml version="1.0" encoding="ISO-8859-1"?>
<a x="üÿ€"><é>üÿ€</é><n>BAD</n></a>

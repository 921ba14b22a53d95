<lamp xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xs="http://www.w3.org/2001/XMLSchema"><other/><hue xsi:type="xs:string">warm</hue></lamp>

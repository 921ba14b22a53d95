<root xmlns="urn:fast" xmlns:f="urn:fast">
<box><name>éééé</name><nameOfMoreThanTwoLanesOfSixteenBytes/><link>http://a.example/b?c#d</link><link>urn:a%20b</link><link/><level/>
<price currency="EUR">9.50</price><head>1.0</head><heap>2</heap></box>
</root>

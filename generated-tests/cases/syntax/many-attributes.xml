<a xmlns:p="urn:p" p:a0="" p:a1="" p:a2="" p:a3="" p:a4="" p:a5="" p:a6="" p:a7="" p:a8="" p:a9="" p:a10="" p:a11="" p:a12="" p:a13=""/>

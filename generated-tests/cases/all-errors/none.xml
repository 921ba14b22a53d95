<a><row id="1"><digit>1</digit></row></a>

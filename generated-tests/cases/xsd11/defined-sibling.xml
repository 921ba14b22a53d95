<route><stop>1</stop><end><stop>2</stop><stop>3</stop></end></route>

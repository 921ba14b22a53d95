<route><stop>1</stop><more/><end><stop>3</stop></end></route>

<route><stop>1</stop><end><more/><stop>3</stop></end></route>

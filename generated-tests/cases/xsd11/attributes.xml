<route><stop>1</stop><end note="no default" retired="1"><stop>2</stop></end></route>

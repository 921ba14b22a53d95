<Ntry><Amt>5</Amt><Ind>CRDT</Ind></Ntry>

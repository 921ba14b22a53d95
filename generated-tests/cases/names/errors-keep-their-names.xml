<Ntry><Amt>x</Amt><Ind>CREDIT</Ind></Ntry>

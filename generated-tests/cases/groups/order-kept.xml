<swap><q>1</q><p>2</p></swap>

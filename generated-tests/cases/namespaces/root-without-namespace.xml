<list/>

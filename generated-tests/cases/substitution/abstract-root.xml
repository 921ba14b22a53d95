<pet/>

<a>R & D</a>

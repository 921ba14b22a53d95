<a><longest><extra>2024-02-29</extra><n>1</n></longest></a>

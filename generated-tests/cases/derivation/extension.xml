<a><longest more="true" id="1"><n>1</n><n>2</n><extra>2024-02-29Z</extra><n>3</n></longest></a>

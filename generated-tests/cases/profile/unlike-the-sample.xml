<a><rare><n>1</n></rare></a>

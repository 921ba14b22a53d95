<a><p>Hi <b>you <n>2</n></b> <br/>&amp; all
</p><p/><p> </p></a>

<a>
  <limit>256</limit>
  <limit></limit>
  <words>*</words>
</a>

<a>
  <few>2</few>
  <few>none</few>
</a>

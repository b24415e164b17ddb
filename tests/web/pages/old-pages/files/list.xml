<list>
  <item>one</item>
</list>

<shop>
  <price limit="5">5.01</price>
  <price limit="5">4</price>
  <even>3</even>
  <evens>2 5</evens>
  <evens>50 50</evens>
</shop>

<shop xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <price limit="5">5.00</price>
  <price limit="5" xsi:nil="true"/>
  <even>4</even>
  <even/>
  <evens>2 4 6</evens>
  <size>4</size>
  <size>5</size>
  <price limit="5">5.00</price>
  <price limit="5" xsi:nil="true"/>
  <even>4</even>
  <even/>
  <evens>2 4 6</evens>
  <size>4</size>
  <size>5</size>
</shop>

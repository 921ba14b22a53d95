<route xmlns:x="urn:x">
  <x:a/>
  <stop>1</stop>
  <x:b>text</x:b>
  <stop>2</stop>
  <end><stop>3</stop><more/><x:c/></end>
  <x:d/>
</route>

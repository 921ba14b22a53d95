<counted><x>1</x><x>2</x><y>3</y><x>4</x></counted>

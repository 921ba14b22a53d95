<counted><x>1</x><y>2</y></counted>

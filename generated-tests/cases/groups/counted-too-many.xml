<counted><x>1</x><x>2</x><x>3</x><x>4</x></counted>

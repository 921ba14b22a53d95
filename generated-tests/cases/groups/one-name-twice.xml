<twice><x>1</x><gap/><x>2</x></twice>

<note xmlns="urn:r">n</note>

<link xmlns="urn:t"><head><n>1</n></head><link><head><n>2</n></head></link></link>

version: 1
finished: true
parameters:
  title: 'Buy milk t4iq7r5i'
  today: '2027-01-01'
  unique: 't4iq7r5i'
remembered: {}

version: 1
finished: true
parameters:
  title: 'Buy milk n5ngsrad'
  today: '2027-01-01'
  unique: 'n5ngsrad'
remembered: {}
